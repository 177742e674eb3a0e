# Les ancres déjà publiées, par page. On en ajoute, on n'en retire pas.
annexes/bibliographie: >-
  bibliographie
annexes/credits: >-
  credits-et-licences le-plan-du-cours les-donnees les-licences
annexes/glossaire: >-
  glossaire term-arret-precoce term-astuce-du-noyau term-attribut term-biais term-certificat
  term-cible term-classifieur-lineaire term-coefficient-de-correlation
  term-coefficient-de-determination term-conditionnement term-couche-cachee
  term-courbe-d-apprentissage term-derivee-partielle term-descente-de-gradient
  term-descente-de-gradient-stochastique term-diffusion term-ecart-type term-entropie-croisee
  term-epoque term-equations-normales term-erreur-quadratique-moyenne term-etiquette term-exactitude
  term-exemple term-fonction-booleenne term-fonction-d-activation term-frontiere-de-decision
  term-gradient term-hyperplan term-interpolation term-jeu-de-test term-jeu-de-validation
  term-lineairement-separable term-lot term-machine-a-vecteurs-de-support term-marge
  term-marge-souple term-matrice-de-Gram term-matrice-de-Vandermonde
  term-matrice-semi-definie-positive term-modele term-moindres-carres term-moindres-carres-totaux
  term-noyau term-ou-exclusif term-parametre term-pas term-perceptron term-perte
  term-perte-charniere term-probleme-dual term-produit-scalaire term-programme-lineaire
  term-regression term-regression-logistique term-regression-multiple term-regression-ridge
  term-regularisation term-relevement term-ReLU term-reseau-de-neurones term-residu
  term-retropropagation term-sigmoide term-standardisation term-surapprentissage
  term-validation-croisee term-vecteur-de-support
annexes/installation: >-
  installation ouvrir-un-carnet-en-ligne installer-le-cours-sur-votre-ordinateur linux-et-macos
  windows vos-reponses si-tensorflow-pose-probleme autres-pannes ce-qui-a-ete-essaye
annexes/notations: >-
  notations dans-tout-le-cours regression separation-lineaire attributs-et-reseaux noyaux
chapitres/cercles: >-
  separabilite-de-donnees-circulaires chap-cercles deux-anneaux fig-cer-donnees
  la-regression-logistique d-un-score-a-une-probabilite def-cer-sigmoide fig-cer-sigmoide
  def-cer-logistique ex-probabilites-logistiques quiz-forme-de-la-frontiere-logistique
  apprendre-les-poids def-cer-entropie fig-cer-entropie ex-exactitude-au-seuil
  premier-essai-premier-echec fig-cer-echec ex-aucune-droite quiz-remede-a-l-echec-lineaire
  un-attribut-bien-choisi la-distance-au-centre fig-cer-polaires ex-attribut-radial
  quatre-regards-sur-le-meme-modele fig-cer-releve fig-cer-histogramme fig-cer-probabilite
  fig-cer-cercle quiz-lineaire-en-quoi ex-rayon-de-confiance ex-score-du-seuil
  tous-les-monomes-de-degre-2 fig-cer-quadratique ex-transformations-sans-danger
  programmer-la-regression-logistique sec-cer-moteur ex-perte-logistique ex-gradient-logistique
  ex-poids-infinis fig-cer-penalite quiz-effet-de-la-penalite ex-meilleure-droite
  un-reseau-qui-apprend-ses-attributs des-unites-des-couches fig-cer-schema ex-nombre-de-parametres
  ex-fusionner-couches l-entrainement-avec-keras fig-cer-reseau fig-cer-courbes
  quiz-role-de-la-validation ex-arret-precoce le-choix-de-l-activation fig-cer-activations
  fig-cer-vitesses fig-cer-relu quiz-tanh-et-les-cercles changeons-de-donnees-les-quadrants
  fig-cer-quadrants fig-cer-histogramme-quadrants ex-attribut-xor fig-cer-selle
  fig-cer-reseau-quadrants quiz-xor-exige-t-il-un-reseau laboratoire-attributs-ou-couches-cachees
  fig-cer-laboratoire labo ex-explorer-reseaux a-l-interieur-du-reseau sec-cer-interieur
  ex-propagation fig-cer-unites fig-cer-espace-cache ex-deux-unites ex-quadrants-par-relu
  quand-le-reseau-apprend-le-bruit sec-cer-surapprentissage fig-cer-surapprentissage
  ex-lire-les-courbes chaque-representation-sur-chaque-jeu-de-donnees sec-cer-tournoi
  fig-cer-variantes ex-cercle-appris quiz-limite-du-degre-deux quand-on-ne-voit-plus-les-donnees
  sec-cer-chiffres fig-cer-chiffres construire-ou-apprendre-ses-attributs quiz-main-ou-reseau
chapitres/noyau: >-
  l-astuce-du-noyau chap-noyau la-droite-la-plus-prudente fig-noy-trois-droites la-marge
  ex-echelle-canonique def-noy-marge-dure fig-noy-marge quiz-retirer-un-point ex-svm-deux-points
  tolerer-quelques-ecarts def-noy-cout fig-noy-marge-souple ex-cout-svm quiz-amende-charniere
  quand-aucune-droite-ne-convient fig-noy-ligne fig-noy-morceaux fig-noy-ligne-relevee
  ex-seuil-parabole ex-intervalle-decale relever-le-plan un-cercle-devient-un-plan fig-noy-disque
  def-noy-phi ex-phi fig-noy-cone fig-noy-segment quiz-plan-et-conique
  des-dimensions-mais-les-bonnes def-noy-paraboles fig-noy-paraboles def-noy-monomes
  ex-plan-parabole fig-noy-bons-axes fig-noy-mauvais-axes ex-mauvais-axes quiz-ajouter-des-attributs
  l-astuce la-svm-ne-voit-que-des-produits-scalaires def-noy-dual
  un-produit-scalaire-sans-les-vecteurs def-noy-noyau quiz-ce-que-calcule-le-noyau
  ex-noyau-cinq-attributs ex-relevement-polynomial le-prix-a-payer ex-prix-astuce
  choisir-le-noyau-sans-connaitre-le-relevement ex-faux-noyau quiz-proprietes-du-noyau
  cinq-noyaux-a-l-essai tab-noy-catalogue fig-noy-profils fig-noy-niveaux ex-noyau-gaussien
  ex-noyau-laplacien une-somme-de-bosses fig-noy-somme-de-bosses fig-noy-bosses ex-score-svm
  quiz-loin-des-donnees les-cercles-et-les-quadrants fig-noy-cercles fig-noy-quadrants
  quiz-echec-du-degre-trois ex-degre-impair regler-la-portee fig-noy-gammas ex-lire-gamma
  fig-noy-scores-gamma fig-noy-labo labo ex-explorer-noyaux quiz-corriger-surapprentissage
  d-ou-vient-le-probleme-dual sec-noy-dual ex-dual-xor la-matrice-de-gram-de-pres ex-gram-gaussienne
  fig-noy-grams ex-fabriquer-noyaux l-astuce-au-dela-de-la-svm le-perceptron-a-noyau
  def-noy-perceptron ex-perceptron-noyau fig-noy-perceptron la-regression-a-noyau ex-ridge-noyau
  fig-noy-ridge en-pratique mettre-les-attributs-a-la-meme-echelle fig-noy-manchots choisir-et-c
  ex-choisir-gamma fig-noy-grille quiz-score-a-annoncer mesurer-le-cout fig-noy-couts
  lire-des-chiffres-manuscrits fig-noy-chiffres de-la-droite-au-noyau sec-noy-conclusion
  fig-noy-quatre-chemins quiz-fil-du-cours
chapitres/regression: >-
  mini-projet-apprentissage-par-regression chap-regression des-donnees-un-modele-une-erreur
  fig-reg-nuage ex-moyenne le-modele-une-droite ex-predire
  l-erreur-un-seul-nombre-pour-juger-une-droite fig-reg-residus def-reg-mse quiz-pourquoi-des-carres
  ex-mse-a-la-main ex-mse la-droite-des-moindres-carres ex-meilleure-constante
  deriver-quand-il-y-a-deux-variables fig-reg-coupes quiz-derivee-partielle la-formule
  def-reg-sommes thm-reg-moindres-carres ex-droite-a-la-main ex-compter-exemples
  ex-regression-lineaire fig-reg-droite quiz-extrapolation la-descente-de-gradient algo-reg-descente
  quiz-sens-de-la-descente ex-gradient-mse ex-descente-gradient premier-essai-l-explosion
  ex-pas-sur-parabole fig-reg-pas deuxieme-essai-l-enlisement fig-reg-vallee quiz-erreur-qui-stagne
  le-remede-standardiser def-reg-standardisation ex-standardiser ex-retour-aux-unites
  laboratoire-regler-le-pas fig-reg-labo labo ex-explorer-descente
  le-relief-de-l-erreur-et-son-conditionnement sec-reg-conditionnement fig-reg-cuvette
  ex-seuil-de-stabilite juger-un-ajustement le-coefficient-de-correlation def-reg-correlation
  ex-correlation fig-reg-correlations fig-reg-pieges quiz-correlation-et-cause
  ex-equation-cartesienne le-coefficient-de-determination def-reg-r2 quiz-bornes-de-r2 ex-r2
  ex-r2-et-correlation les-residus fig-reg-u fig-reg-quatre-residus ex-lire-les-residus
  la-regression-polynomiale ex-horner les-equations-normales thm-reg-equations-normales
  quiz-modele-lineaire-ou-non la-boite-a-outils ex-vandermonde ex-transposee ex-produit-matriciel
  def-reg-inverse ex-inverse-2x2 resoudre-un-systeme-de-toute-taille algo-reg-gauss-jordan
  ex-gauss-jordan ex-regression-polynomiale une-parabole-puis-un-sinus fig-reg-parabole
  fig-reg-sinus quiz-degre-et-r2 monter-en-degre-sans-se-tromper sec-reg-degre
  quand-les-arrondis-l-emportent fig-reg-conditionnement ex-regression-stable
  choisir-le-degre-sur-des-points-mis-de-cote fig-reg-surapprentissage def-reg-loo ex-erreur-loo
  fig-reg-degre les-memes-calculs-avec-les-bibliotheques la-notation-pointee
  numpy-calculer-sur-des-tableaux-entiers quiz-liste-ou-tableau ex-mse-numpy matplotlib-tracer
  fig-reg-matplotlib scikit-learn-ajuster-predire-evaluer plus-d-attributs-plus-d-exemples
  la-regression-multiple ex-regression-multiple fig-reg-plan quiz-coefficient-multiple
  mettre-le-modele-a-l-epreuve la-descente-de-gradient-stochastique ex-epoque-stochastique
  fig-reg-sgd quiz-sgd-au-minimum et-si-les-abscisses-aussi-etaient-incertaines sec-reg-totaux
  ex-pente-inverse fig-reg-totaux projet-de-vraies-donnees sec-reg-projet lire-un-export-de-tableur
  les-manchots-de-palmer fig-reg-manchots ex-projet-manchots fig-reg-projet-residus fig-reg-simpson
  ce-qu-il-faut-retenir
chapitres/separation-lineaire: >-
  td-separation-lineaire chap-separation-lineaire classer-avec-un-hyperplan fig-sep-papous
  def-sep-classifieur fig-sep-hyperplan quiz-poids-multiplies ex-classer-lineaire
  l-erreur-quadratique-et-son-gradient tab-sep-exemples fig-sep-quatre-exemples
  quiz-erreur-sans-faute a-la-main ex-developper-erreur ex-gradient-en-zero avec-des-matrices
  quiz-echantillon-double ex-matrice-du-gradient ex-gradient-erreur ex-erreur-quadratique
  fig-sep-coupe minimiser-l-erreur-est-ce-bien-classer sec-sep-minimum le-fond-de-la-cuvette
  ex-minimum-erreur fig-sep-descentes un-exemple-trop-bien-classe fig-sep-lointain fig-sep-pertes
  quiz-moindres-carres-et-separabilite ex-point-lointain separer-des-fonctions-booleennes
  def-sep-separable fig-sep-carres ex-poids-alarme fig-sep-cube ex-separe ex-au-moins ex-au-plus
  ex-premiere-moitie quiz-controle-et-preuve prouver-qu-aucun-hyperplan-ne-convient
  fig-sep-diagonales lemme-sep-sommes ex-preuve-sommes-egales quiz-certificat-inegal fig-sep-enigme
  ex-certificat-cube laboratoire-le-cube-booleen fig-sep-laboratoire labo ex-explorer-cube
  des-uns-consecutifs def-sep-consecutifs fig-sep-mots ex-certificat-consecutifs
  ex-consecutifs-petits-cas quiz-conjonction-de-separables des-poids-ou-un-certificat-toujours
  sec-sep-decider combien-de-fonctions-sont-separables fig-sep-seize quiz-proportion-de-separables
  ex-compter-separables fig-sep-proportions la-marge-et-le-perceptron sec-sep-perceptron
  la-distance-a-un-hyperplan fig-sep-distance ex-marge-geometrique apprendre-de-ses-fautes
  algo-sep-perceptron ex-perceptron fig-sep-corrections thm-sep-convergence ex-preuve-perceptron
  fig-sep-borne quiz-perceptron-sans-fin retour-aux-manchots sec-sep-manchots fig-sep-marge
  fig-sep-becs ex-segments-croises sortir-de-l-impasse-avec-deux-couches sec-sep-deux-couches
  fig-sep-reseau fig-sep-espace-cache ex-xor-deux-couches quiz-couches-sans-seuil
  ex-parite-deux-couches ce-qu-il-faut-retenir
index: >-
  de-la-droite-au-noyau par-ou-commencer trois-facons-de-travailler votre-progression progression
