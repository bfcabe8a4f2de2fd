ADD = "/admin/flatpages/flatpage/add/"


def add_page(admin_client, address, title="House rules", text="Be kind."):
    return admin_client.post(ADD, {"url": address, "title": title, "content": text})
