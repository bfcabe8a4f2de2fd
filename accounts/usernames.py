from accounts.names import USERNAME_VALIDATORS

validators = USERNAME_VALIDATORS
