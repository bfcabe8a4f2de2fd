from accounts.names import are_alike as are_alike
from accounts.names import isolated as isolated
from accounts.names import key_of as key_of
from accounts.names import read as read
from accounts.names import tidy as tidy
