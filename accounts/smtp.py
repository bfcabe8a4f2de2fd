from accounts.mail import EmailBackend as EmailBackend
