from accounts.admin import NameSearch as NameSearch
