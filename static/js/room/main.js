import { mountChat } from "./chat/chat.js";
import { mountSafety } from "./chat/safety.js";
import { mountAttention } from "./messages/attention.js";
import { mountNotices } from "./messages/notices.js";
import { mountOutage } from "./messages/outage.js";
import { mountRematch } from "./messages/rematch.js";
// Ahead of sync.js, which reads the stored notes at once.
import "./notes/carried.js";
import { syncPad } from "./notes/notes.js";
import { mountOrders } from "./notes/orders.js";
import { pruneOldPads } from "./notes/pad.js";
import "./notes/sync.js";
import { mountWhy } from "./notes/why.js";
import { mountResult } from "./result/panel.js";
import { mountBoard } from "./screens/board.js";
import { mountCover } from "./screens/cover.js";
import { mountLeaving } from "./screens/leaving.js";
import { mountLobby } from "./screens/lobby.js";
import { mountScreens } from "./screens/screens.js";
import { onFrame, startLink } from "./server/link.js";
import { acceptView, keepRecord } from "./server/views.js";
import { state, update } from "./state.js";
import { mountEntry, refuse } from "./typing/entry.js";
import { mountKeyboard } from "./typing/keyboard.js";
import { mountSecretDraft } from "./typing/secret-draft.js";
import { mountSending } from "./typing/sending.js";

// First, so that no other part shows a word as unsent once it has arrived.
mountSending(refuse);
mountOutage();
mountWhy();
mountScreens();
mountCover();
mountLobby();
mountEntry();
mountKeyboard();
mountOrders();
mountNotices();
mountResult();
mountBoard();
mountChat();
mountSafety();
mountLeaving();
mountAttention();
mountRematch();

pruneOldPads();
syncPad();
mountSecretDraft();
if (state.view) keepRecord(state.view);
update();

onFrame("state", ({ view }) => acceptView(view));
startLink();
