// Désigne à figures.css la version sombre de chaque image, une fois la claire arrivée : ainsi rien
// ne se télécharge d'avance, et l'impression trouve toujours la claire.

export function assombrirLesImages() {
  for (const image of document.images) {
    const { sombre } = image.dataset;
    if (!sombre) continue;
    const designer = () =>
      image.style.setProperty("--sombre", `url("${new URL(sombre, image.src)}")`);
    if (image.naturalWidth) designer();
    else image.addEventListener("load", designer);
  }
}
