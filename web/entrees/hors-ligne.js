/**
 * La page « Garder hors ligne ».
 * @import {Cause, Nouvelle} from "../hors-ligne/protocole.js"
 */

import { demanderPersistance, rappelerConservation } from "../hors-ligne/conservation.js";
import { APERCU, demande, inscription, inscrire, NOM, retirer } from "../hors-ligne/inscription.js";
import { brancher, trouver } from "../pratique/dom.js";
import { durable } from "../pratique/stockage.js";

const REPRISE_MS = 15_000;
/** @type {Record<Cause, string>} */
const CAUSES = {
  reseau:
    "La connexion est coupée. Ce qui est reçu est gardé\u00a0: le téléchargement reprendra de " +
    "lui-même.",
  place:
    "Il n’y a plus assez de place sur cet appareil. Libérez-en, puis reprenez\u00a0; ou supprimez " +
    "la copie, ce qui ne touche pas à vos réponses.",
  version:
    "Un fichier manque sur le serveur ou vient d’y changer\u00a0: le cours est sans doute en train " +
    "d’être mis à jour. Reprenez dans quelques minutes.",
  arret: "",
};

const bloc = trouver(document, "#hors-ligne");
const etat = trouver(bloc, '[role="status"]');
const avancement = trouver(bloc, ".avancement");
const pdf = /** @type {HTMLInputElement | null} */ (bloc.querySelector("input"));
// Seule une nouvelle adresse force une installation, donc le téléchargement de ce qui manque.
const script = () => `service.js?demande=${Date.now()}${pdf?.checked ? "&pdf" : ""}`;
/** @type {Cause} */
let cause = "reseau";
/** Vrai si le dernier téléchargement a échoué. */
let echec = false;
let tour = 0;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let reprise;

/**
 * @param {"absent" | "en-cours" | "interrompu" | "garde"} nom
 * @param {string} texte
 */
function afficher(nom, texte) {
  bloc.dataset.etat = nom;
  if (etat.textContent !== texte) etat.textContent = texte;
  const garder = trouver(bloc, '[data-action="garder"]');
  const supprimer = trouver(bloc, '[data-action="supprimer"]');
  garder.textContent = nom === "interrompu" ? "Reprendre" : "Garder hors ligne";
  garder.hidden = nom === "en-cours" || nom === "garde";
  supprimer.hidden = nom === "absent";
  avancement.hidden = nom !== "en-cours";
  if (pdf) pdf.disabled = nom === "en-cours";
  if (document.activeElement?.matches("[hidden]")) etat.focus();
}

/** Le navigateur a pu faire de la place dans la copie. @param {ServiceWorker} service */
function estEntiere(service) {
  const { port1, port2 } = new MessageChannel();
  service.postMessage("verifier", [port2]);
  return new Promise((rendre) => {
    port1.onmessage = ({ data }) => rendre(data);
  });
}

async function rafraichir() {
  const ce = ++tour;
  const { installing, waiting, active } = (await inscription()) ?? {};
  const prochain = installing ?? waiting;
  const entiere = !prochain && active && (await estEntiere(active));
  if (ce !== tour) return;
  clearTimeout(reprise);
  if (!demande()) return afficher("absent", "Le cours n’est pas gardé sur cet appareil.");
  if (prochain) {
    prochain.onstatechange = rafraichir;
    return afficher("en-cours", "Téléchargement en cours. Vous pouvez continuer à lire le cours.");
  }
  if (active && !entiere) {
    return afficher("interrompu", "Le navigateur a effacé une partie de la copie\u00a0: reprenez.");
  }
  if (active?.scriptURL.endsWith(`/${demande()}`) && !echec) {
    return afficher("garde", "✓ Le cours est gardé sur cet appareil.");
  }
  const ancienne = active ? " La copie précédente reste lisible." : "";
  afficher("interrompu", CAUSES[cause] + ancienne);
  if (cause === "reseau") reprise = setTimeout(garder, REPRISE_MS);
}

async function garder() {
  [cause, echec] = ["reseau", false];
  afficher("en-cours", "Connexion…");
  await inscrire(script()).catch((erreur) => {
    if (erreur.name === "QuotaExceededError") cause = "place";
  });
  await rafraichir();
}

/** @param {MessageEvent<Nouvelle>} nouvelle */
function suivre({ data }) {
  echec = "cause" in data;
  if ("cause" in data) cause = data.cause;
  else {
    const mo = (/** @type {number} */ octets) => (octets / 1e6).toFixed(1).replace(".", ",");
    const jauge = /** @type {HTMLProgressElement} */ (trouver(avancement, "progress"));
    jauge.value = data.recus / data.total;
    trouver(avancement, "span").textContent = `${mo(data.recus)} sur ${mo(data.total)}\u00a0Mo`;
  }
  rafraichir();
}

function obstacle() {
  if (APERCU) return "L’aperçu ne se garde pas\u00a0: il montre toujours la dernière construction.";
  if (location.protocol === "file:")
    return "Ouvert depuis le disque, le site se lit déjà sans réseau.";
  if (!isSecureContext) return "Le cours ne peut se garder que depuis une adresse en https.";
  if (navigator.serviceWorker && durable()) return "";
  return "Ce navigateur refuse de garder le cours\u00a0: navigation privée, stockage désactivé ou plein.";
}

if (obstacle()) etat.textContent = obstacle();
else {
  new BroadcastChannel(NOM).onmessage = suivre;
  brancher(bloc, "garder", () => {
    demanderPersistance();
    garder();
  });
  brancher(bloc, "supprimer", () => retirer().then(rafraichir));
  if (pdf) {
    pdf.checked = Boolean(demande()?.endsWith("pdf"));
    pdf.addEventListener("change", () => demande() && garder());
  }
  addEventListener("storage", ({ key }) => key === NOM && rafraichir());
  rafraichir();
}
rappelerConservation(trouver(document, "#vos-reponses"));
