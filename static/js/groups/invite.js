import { offerSharing } from "../share.js";

/** A big screen has no link to share. */
export function mountInvite() {
  const link = document.getElementById("invite-link");
  if (link instanceof HTMLInputElement) offerSharing("invite", link, () => ({ url: link.value }));
}
