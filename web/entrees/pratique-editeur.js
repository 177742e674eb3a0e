/** CodeMirror, à part : web/pratique/saisie.js le charge à l'approche d'un exercice. */

import { creerEditeur } from "../pratique/editeur.js";

Object.assign(globalThis, { creerEditeur });
