import { mountAttention } from "./attention.js";
import { mountBoard } from "./board.js";
import { mountCover } from "./cover.js";
import { mountDaily } from "./daily.js";
import { mountEntry } from "./entry.js";
import { mountKeyboard } from "./keyboard.js";
import { mountLeaving } from "./leaving.js";
import { onFrame, startLink } from "./link.js";
import { mountLobby } from "./lobby.js";
import { syncPad } from "./notes.js";
import { mountNotices } from "./notices.js";
import { mountOrders } from "./orders.js";
import { pruneOldPads } from "./pad.js";
import { mountResult } from "./result.js";
import { mountScreens } from "./screens.js";
import { state, update } from "./state.js";
import { acceptView, keepRecord } from "./views.js";

mountScreens();
mountCover();
mountLobby();
mountEntry();
mountKeyboard();
mountOrders();
mountNotices();
mountResult();
mountBoard();
mountLeaving();
mountAttention();
mountDaily();

pruneOldPads();
syncPad();
if (state.view) keepRecord(state.view);
update();

onFrame("state", ({ view }) => acceptView(view));
startLink();
