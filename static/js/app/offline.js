// The offline page stands at the address that was asked for, so a reload goes on to it.

addEventListener("online", () => location.reload());
document.getElementById("again")?.addEventListener("click", () => location.reload());
