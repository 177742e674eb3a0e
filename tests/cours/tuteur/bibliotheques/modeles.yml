# Pour chaque exercice, des corps de fonction justes ; puis des fautes, glissées dans le premier :
# [texte remplacé, remplaçant, extrait du message attendu].
mettre_de_cote:
  justes:
    - |
      ordre = np.random.permutation(len(X))
      k = len(X) // 4
      app, test = ordre[k:], ordre[:k]
      return X[app], X[test], y[app], y[test]
    - return train_test_split(X, y)
    - |
      app, test = next(KFold(4, shuffle=True).split(X))
      return [pd.DataFrame(X[app]), X[test].tolist(), pd.Series(y[app]), list(y[test])]
  fautes:
    - [np.random.permutation, np.arange, pas tirés au hasard]
    - ["y[app]", "y[k:]", perdu leur cible]
    - ["ordre[k:]", ordre, dans les deux jeux]
    - ["ordre[k:]", "ordre[k + 1:]", une fois]
    - [// 4, // 5, un quart]
    - ["X[test], y[app]", "y[app], X[test]", l'ordre attendu]
    - ["return X[app]", "return 2 * X[app]", sans transformation]
    - [", y[test]", "", "4, et non 3"]
    - [k =, "np.random.shuffle(X); k =", modifie les données]
modele_polynomial:
  justes:
    - return make_pipeline(PolynomialFeatures(degre), StandardScaler(), LinearRegression())
    - |
      etapes = StandardScaler(), PolynomialFeatures(degre), LinearRegression(fit_intercept=False)
      return Pipeline(list(zip("abc", etapes)))
    - |
      legendre = FunctionTransformer(lambda X: np.polynomial.legendre.legvander(X[:, 0], degre))
      return make_pipeline(StandardScaler(), legendre, LinearRegression())
  fautes:
    - ["StandardScaler(), ", "", Standardisez-les]
    - [(degre), (), de degré 2]
    - [(degre), (degre + 1), de degré 4]
    - ["PolynomialFeatures(degre), ", "", une droite]
    - [LinearRegression, Ridge, aucune pénalité]
    - [", LinearRegression()", "", ne prédit rien]
    - ["return ", "modele = ", il manque un `return`]
erreur_de_test:
  justes:
    - |
      modele.fit(X_app, y_app)
      return mean_squared_error(y_test, modele.predict(X_test))
    - |
      e = clone(modele).fit(X_app, y_app).predict(X_test) - y_test
      return e @ e / len(e)
    - return (1 - modele.fit(X_app, y_app).score(X_test, y_test)) * np.var(y_test)
  fautes:
    - ["y_test, modele.predict(X_test)", "y_app, modele.predict(X_app)", erreur d'apprentissage]
    - ["fit(X_app, y_app)", "fit(X_test, y_test)", sur le jeu de test]
    - ["fit(X_app, y_app)", "fit(np.r_[X_app, X_test], np.r_[y_app, y_test])", une fuite]
    - [modele.fit, modele = LinearRegression().fit, votre propre modèle]
    - [mean_squared_error, r2_score, C'est R²]
    - [mean_squared_error, root_mean_squared_error, la racine]
    - [mean_squared_error, mean_absolute_error, valeurs absolues]
    - ["return ", "return -", l'opposé]
    - ["return ", "return len(y_test) * ", la somme]
    - ["modele.fit(X_app, y_app)", "", d'abord `fit`]
degre_par_validation:
  justes:
    - |
      options = dict(cv=KFold(5, shuffle=True), scoring="neg_mean_squared_error")
      erreurs = [-cross_val_score(modele_polynomial(d), X, y, **options).mean() for d in degres]
      return degres[np.argmin(erreurs)]
    - |
      modele = make_pipeline(PolynomialFeatures(), LinearRegression())
      grille = {"polynomialfeatures__degree": degres}
      plis = KFold(5, shuffle=True, random_state=3)
      recherche = GridSearchCV(modele, grille, cv=plis, scoring="neg_root_mean_squared_error")
      return recherche.fit(X, y).best_params_["polynomialfeatures__degree"]
    - |
      x, pli = X[:, 0], np.random.permutation(len(y)) % 5
      def erreur(d, k):
          p = np.polyfit(x[pli != k], y[pli != k], d)
          return np.mean((np.polyval(p, x[pli == k]) - y[pli == k]) ** 2)
      return min(degres, key=lambda d: sum(erreur(d, k) for k in range(5)))
  fautes:
    - ["[-cross", "[cross", l'opposé de la MSE]
    - [", shuffle=True", "", plis non mélangés]
    - ["KFold(5, shuffle=True)", "[(range(len(y)), range(len(y)))]", qu'il a appris]
    - ["degres[np.argmin(erreurs)]", np.argmin(erreurs), et non son rang]
    - ["degres[np.argmin(erreurs)]", erreurs, un seul degré]
modele_ridge:
  justes:
    - return make_pipeline(PolynomialFeatures(degre), StandardScaler(), Ridge(penalite))
    - |
      puissances = FunctionTransformer(lambda X: np.hstack([X**k for k in range(1, degre + 1)]))
      return make_pipeline(puissances, StandardScaler(), RidgeCV(alphas=[penalite]))
    - |
      modele = Pipeline([("p", PolynomialFeatures()), ("s", StandardScaler(with_mean=False)), ("r", Ridge())])
      return modele.set_params(p__degree=degre, r__alpha=penalite, r__solver="svd")
  fautes:
    - ["StandardScaler(), ", "", pas standardisées]
    - ["PolynomialFeatures(degre), StandardScaler()", "StandardScaler(), PolynomialFeatures(degre)", inversez]
    - [Ridge(penalite), LinearRegression(), pas pénalisé]
    - [(penalite), (), par défaut]
    - [(penalite), (1 / penalite), l'inverse]
    - [Ridge, Lasso, ne sont pas celles]
evaluer_classifieur:
  justes:
    - |
      modele.fit(X_app, y_app)
      y, p = y_test, modele.predict(X_test)
      return [accuracy_score(y, p), *precision_recall_fscore_support(y, p, average="binary")[:2]]
    - |
      vn, fp, fn, vp = confusion_matrix(y_test, modele.fit(X_app, y_app).predict(X_test)).ravel()
      return (vp + vn) / len(y_test), vp / (vp + fp), vp / (vp + fn)
    - |
      p = modele.fit(X_app, y_app).decision_function(X_test) > 0
      return np.round([modele.score(X_test, y_test), np.mean(y_test[p] == 1), p[y_test == 1].mean()], 3)
  fautes:
    - ["y, p =", "p, y =", sont échangés]
    - ["y_test, modele.predict(X_test)", "y_app, modele.predict(X_app)", jeu d'apprentissage]
    - ["fit(X_app, y_app)", "fit(X_test, y_test)", sur le jeu de test]
    - ["fit(X_app, y_app)", "fit(np.r_[X_app, X_test], np.r_[y_app, y_test])", une fuite]
    - [average=, "pos_label=-1, average=", classe positive]
    - [binary, macro, moyenne des deux classes]
    - ["return ", "return np.array(100) * ", pourcentages]
standardiser_sans_fuite:
  justes:
    - |
      echelle = StandardScaler().fit(X_app)
      return echelle.transform(X_app), echelle.transform(X_test)
    - return [(X - X_app.mean(axis=0)) / X_app.std(axis=0) for X in (X_app, X_test)]
    - |
      A, T = pd.DataFrame(X_app), pd.DataFrame(X_test)
      return (A - A.mean()) / A.std(), (T - A.mean()) / A.std()
  fautes:
    - [transform(X_test), fit_transform(X_test), ses propres moyennes]
    - [fit(X_app), fit(X_test), appris sur le jeu de test]
    - [fit(X_app), "fit(np.r_[X_app, X_test])", deux jeux réunis]
    - [echelle.transform(X_test), X_test, unités d'origine]
    - ["return ", "return X_app, X_test  # ", Rien n'a changé]
    - ["return ", "X_app, X_test = X_test, X_app; return ", ordre inverse]
    - [Scaler(), Scaler(with_std=False), pas divisées]
    - [StandardScaler, MinMaxScaler, retrancher sa moyenne]
classifieur_quadratique:
  justes:
    - return make_pipeline(StandardScaler(), PolynomialFeatures(2), LogisticRegression()).fit(X, y)
    - |
      etapes = PolynomialFeatures(), RobustScaler(), LogisticRegression(C=1e6, solver="liblinear")
      return make_pipeline(*etapes).fit(X, y)
    - |
      monomes = FunctionTransformer(lambda X: np.c_[X, X**2, X[:, 0] * X[:, 1]])
      modele = make_pipeline(monomes, MinMaxScaler(), LogisticRegression(max_iter=500))
      return GridSearchCV(modele, {"logisticregression__C": [1, 100]}, cv=2).fit(X, y)
  fautes:
    - ["StandardScaler(), ", "", standardisez-les]
    - ["PolynomialFeatures(2), ", "", les carrés]
    - [PolynomialFeatures(2), FunctionTransformer(np.square), le produit]
    - [(2), (3), polynôme de degré 2]
    - [LogisticRegression, DecisionTreeClassifier, régression logistique]
    - [".fit(X, y)", "", d'abord `fit`]
    - ["make_pipeline(StandardScaler(), ", "(X := scale(X)).any() and make_pipeline(", hors du modèle]
svm_standardisee:
  justes:
    - return make_pipeline(StandardScaler(), SVC()).fit(X, y)
    - return Pipeline([("e", MinMaxScaler()), ("s", SVC(C=10))]).fit(X, y)
    - |
      class Modele:
          def predict(self, nouveaux):
              return self.svm.predict(nouveaux / X.std(axis=0))
      modele = Modele()
      modele.svm = SVC(gamma=0.5).fit(X / X.std(axis=0), y)
      return modele
  fautes:
    - ["StandardScaler(), ", "", Standardisez chaque colonne]
    - [StandardScaler, Normalizer, Standardisez chaque colonne]
    - ["make_pipeline(StandardScaler(), SVC()).fit(X", "SVC().fit(scale(X)", hors du modèle]
    - [SVC(), SVC(kernel="linear"), "`rbf`"]
    - [SVC(), SVC(gamma=1000), par défaut]
    - [SVC, DecisionTreeClassifier, pas de SVM]
    - [".fit(X, y)", "", d'abord `fit`]
regler_svm:
  justes:
    - |
      grille = {"svc__C": [1, 10, 1000], "svc__gamma": [0.01, 0.1, 1, 10]}
      return GridSearchCV(make_pipeline(StandardScaler(), SVC()), grille, cv=3).fit(X, y)
    - |
      plis = KFold(5, shuffle=True)
      modeles = [make_pipeline(StandardScaler(), SVC(C=C, gamma=g)) for C in (1, 10, 1000) for g in (0.01, 0.1, 1, 10)]
      return max(modeles, key=lambda m: cross_val_score(m, X, y, cv=plis).mean()).fit(X, y)
    - |
      modele = Pipeline([("e", StandardScaler()), ("s", SVC())])
      grille = {"s__C": np.logspace(-1, 3, 5), "s__gamma": np.logspace(-2, 1, 4)}
      return GridSearchCV(modele, grille, scoring="balanced_accuracy").fit(X, y).best_estimator_
  fautes:
    - ["[0.01, 0.1, 1, 10]", '["scale"]', toute la grille]
    - ["[0.01, 0.1, 1, 10]", "[0.01]", très découpée]
    - ["[1, 10, 1000]", "[1]", deux classes très proches]
    - ["[0.01, 0.1, 1, 10]", "[10]", par cœur]
    - [cv=3, "cv=[(range(len(y)), range(len(y)))]", non sur les exemples appris]
    - ["StandardScaler(), ", "", Standardisez chaque colonne]
    - [cv=3, "cv=3, refit=False", refit=False]
    - [".fit(X, y)", ".fit(X, y).best_params_", un modèle de scikit-learn]
    - ["GridSearchCV(make_pipeline(StandardScaler(), SVC()), grille, cv=3)", "make_pipeline(StandardScaler(), GridSearchCV(SVC(), {'gamma': [1, 10]}))", précède la recherche]
modele_sur_table:
  justes:
    - |
      textes = ["espece", "ile", "ponte_complete"]
      nombres = make_pipeline(SimpleImputer(), StandardScaler())
      colonnes = ColumnTransformer([("t", OneHotEncoder(handle_unknown="ignore"), textes)], remainder=nombres)
      return make_pipeline(colonnes, SVC()).fit(table, y)
    - |
      codage = OrdinalEncoder(handle_unknown="use_encoded_value", unknown_value=-1)
      colonnes = make_column_transformer((codage, make_column_selector(dtype_exclude="number")), remainder="passthrough")
      return make_pipeline(colonnes, RandomForestClassifier(30)).fit(table, y)
    - |
      textes = make_pipeline(SimpleImputer(strategy="most_frequent"), OneHotEncoder(handle_unknown="ignore"))
      nombres = make_pipeline(MinMaxScaler(), KNNImputer())
      colonnes = make_column_transformer((nombres, list(table.select_dtypes("number"))), remainder=textes)
      return make_pipeline(colonnes, KNeighborsClassifier()).fit(table, y)
  fautes:
    - [", remainder=nombres", "", colonnes de nombres]
    - [", StandardScaler()", "", écrase le reste]
    - ['OneHotEncoder(handle_unknown="ignore")', '"drop"', une fois codées]
    - ["fit(table, y)", "fit(table.dropna(), y[table.dropna().index])", lignes incomplètes]
    - ["SimpleImputer(), ", "", valeurs manquantes]
    - ['handle_unknown="ignore"', "", handle_unknown]
    - ["fit(table, y)", 'fit(table, y == "mâle")', des valeurs de `y`]
    - ["return ", "table.dropna(inplace=True); y = y[table.index]; return ", modifie les données]
