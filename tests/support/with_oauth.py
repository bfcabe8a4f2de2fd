"""`tests.support.clocked`, with every address of Google and GitHub replaced by a stand-in's."""

import os
import runpy

from config import settings

if __name__ == "__main__":
    url = os.environ["STAND_IN_PROVIDER"]
    settings.SOCIALACCOUNT_PROVIDERS["github"]["GITHUB_URL"] = url
    settings.SOCIALACCOUNT_PROVIDERS["google"] |= {
        "AUTHORIZE_URL": f"{url}/login/oauth/authorize",
        "ACCESS_TOKEN_URL": f"{url}/login/oauth/access_token",
        "CERTS_URL": f"{url}/unused",
        "IDENTITY_URL": f"{url}/unused",
    }
    settings.CONTENT_SECURITY_POLICY["form-action"] += f" {url}"
    runpy.run_module("tests.support.clocked", run_name="__main__")
