// Every test, in one process, so that they share one stack.

import "./client/types.js";
import "./client/verify.js";
import "./client/studio.js";
import "./client/seat.js";
import "./browser/games.js";
import "./browser/company.js";
import "./browser/getting-started.js";
import "./client/kill.js";
