// Starts a game's page. Each part renders from the state, in the order in which it is mounted.

import "./achievements.js";
import { mountBackgroundTab } from "./background-tab.js";
import { mountBoard } from "./board.js";
import { mountSafety } from "./chat-safety.js";
import { mountChat } from "./chat.js";
import { onFrame, startConnection } from "./connection.js";
import { mountCover } from "./cover.js";
import { mountKeyboard } from "./keyboard.js";
import { mountLeave } from "./leave.js";
import { mountOrders } from "./letter-orders.js";
import { mountLobby } from "./lobby.js";
import "./notes-sync.js";
import { syncPad } from "./notes.js";
import { mountNotices } from "./notices.js";
import { pruneOldPads } from "./pad.js";
import { mountResult } from "./result.js";
import { mountScreens } from "./screens.js";
import { mountSender } from "./sender.js";
import { state, update } from "./state.js";
import { mountTools } from "./tools.js";
import { acceptView, keepRecord } from "./updates.js";
import { mountWhy } from "./why.js";
import { mountEntry, mountSecretDraft, refuse } from "./word-entry.js";

// First, so that no other part shows a word as unsent once it has arrived.
mountSender(refuse);
mountWhy();
mountScreens();
mountCover();
mountLobby();
mountEntry();
mountKeyboard();
mountOrders();
mountTools();
mountNotices();
mountResult();
mountBoard();
mountChat();
mountSafety();
mountLeave();
mountBackgroundTab();

pruneOldPads();
syncPad();
mountSecretDraft();
if (state.view) keepRecord(state.view);
update();

onFrame("state", ({ view }) => acceptView(view));
startConnection();
