/** Le worker où tourne Python. */

import { servir } from "../pratique/interprete.js";

addEventListener("message", servir);
