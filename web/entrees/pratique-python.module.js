/** Le worker où tourne Python. */

import { servir } from "../pratique/ouvrier.js";

addEventListener("message", servir);
