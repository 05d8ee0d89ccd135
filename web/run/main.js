import { showBareView } from "./bare.js";
import { showFullView } from "./full.js";
import { WINDOW_SECONDS } from "./watch.js";

const id = decodeURIComponent(location.pathname.split("/")[2] ?? "");
const query = new URLSearchParams(location.search);
const showView = query.get("view") === "bare" ? showBareView : showFullView;
showView(id, query.get("window") === `${WINDOW_SECONDS}`);
