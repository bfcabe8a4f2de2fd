ADD = "/admin/hosting/notice/add/"


def add_page(admin_client, address, title="House rules", text="Be kind."):
    return admin_client.post(ADD, {"address": address, "title": title, "text": text})
