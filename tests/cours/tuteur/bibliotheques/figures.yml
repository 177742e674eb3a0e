# Même forme que modeles.yml.
tracer_ajustement:
  justes:
    - |
      plt.scatter(x, y)
      plt.plot(x, a * x + b)
      plt.xlabel("x"); plt.ylabel("y")
      plt.show()
    - |
      axes = Figure().subplots()
      axes.plot(x, y, "o")
      axes.axline((0, b), slope=a)
      axes.set(xlabel="taille", ylabel="masse")
      return axes
    - |
      figure, axes = plt.subplots(2)
      for point in zip(x, y):
          axes[1].scatter(*point)
      t = np.array([0, 100])
      axes[1].plot(t, a * t + b, "r--")
      axes[1].vlines(x, y, a * x + b)
      figure.supxlabel("x"); figure.supylabel("y")
      figure.show()
      plt.close("all")
    - |
      pd.DataFrame({"x": x, "y": y}).plot.scatter("x", "y").plot(x, a * x + b)
  fautes:
    - ["scatter(x, y)", "scatter(y, x)", axes sont échangés]
    - [scatter, plot, reliés par un trait]
    - ["scatter(x, y)", "scatter(x[1:], y[1:])", pas tous tracés]
    - [a * x + b, b * x + a, pente et le biais]
    - [" + b", "", il lui manque `b`]
    - [a * x + b, "np.polyval(np.polyfit(x, y, 1), x)", une autre droite]
    - ["x, a * x + b", "[0, 1], [b, a + b]", d'un bout à l'autre]
    - [plt.plot, plt.figure(); plt.plot, aucun trait]
    - ['plt.xlabel("x"); ', "", abscisses n'a pas de nom]
    - [a * x + b, "a * x + b, lw=0", aucun trait]
    - ['xlabel("x")', 'xlabel = "x"', abscisses n'a pas de nom]
    - ['ylabel("y")', 'title("y")', ordonnées n'a pas de nom]
    - ['"x"); plt.ylabel("y"', '"y"); plt.ylabel("x"', noms des axes sont échangés]
    - [plt.show(), "plt.xlim(150, 200)", sortent du cadre]
tracer_residus:
  justes:
    - |
      e = y - (a * x + b)
      plt.plot(x, e, "o")
      plt.axhline(0)
      plt.xlabel("x"); plt.ylabel("résidu")
    - |
      figure, axes = plt.subplots()
      axes.stem(x, y - a * x - b)
      axes.set(xlabel="$x$", ylabel="$y - ax - b$")
      return figure, axes
    - |
      plt.hlines(0, min(x), max(x))
      plt.scatter(list(x), [v - a * u - b for u, v in zip(x, y)], c=x)
      plt.colorbar()
      plt.xlabel("x"); plt.ylabel("e")
      return plt.gcf()
  fautes:
    - ["x, e", "x, -e", signe est inversé]
    - ["x, e", "x, abs(e)", valeur absolue]
    - ["x, e", "x, e**2", les carrés]
    - ["x, e", "x, y", les observations]
    - ["x, e", "e, x", axes sont échangés]
    - ["x, e", "y - e, e", les prédictions]
    - ["x, e", e, les rangs]
    - [(a * x + b), a * x + b, parenthèses]
    - [axhline, axvline, l'horizontale]
    - ['"x"); plt.ylabel("résidu"', '"résidu"); plt.ylabel("x"', noms des axes sont échangés]
tracer_apprentissage:
  justes:
    - |
      plt.plot(historique["loss"], label="entraînement")
      plt.plot(historique["val_loss"], label="validation")
      plt.xlabel("époque"); plt.ylabel("perte")
      plt.legend()
    - return pd.DataFrame(historique).plot(xlabel="epoch", ylabel="loss", logy=True)
    - |
      figure, axes = plt.subplots()
      epoques = np.arange(len(historique["loss"])) + 1
      axes.plot(epoques, historique["loss"], "bo", epoques, historique["val_loss"], "b")
      axes.set(xlabel="passage", ylabel="entropie croisée")
      figure.legend(["sans la validation", "validation"])
    - |
      for nom, pertes in historique.items():
          plt.scatter(range(len(pertes)), pertes, label=nom)
      plt.gca().set(xlabel="époque", ylabel="perte")
      plt.legend()
  fautes:
    - ['["val_loss"]', '["loss"]', 'historique["val_loss"]']
    - [plt.legend(), "", La légende doit nommer]
    - [', label="validation"', "", La légende doit nommer]
    - [plt.legend(), 'plt.legend(["validation", "apprentissage"])', échange les deux courbes]
    - [entraînement, validation, Rien ne distingue]
    - ['["loss"]', '["loss"], range(len(historique["loss"]))', axes sont échangés]
    - ['"époque"); plt.ylabel("perte"', '"perte"); plt.ylabel("époque"', noms des axes]
tracer_probabilites:
  justes:
    - |
      u, v = np.meshgrid(*np.linspace(X.min(axis=0), X.max(axis=0), 60).T)
      grille = np.c_[u.ravel(), v.ravel()]
      p = modele.predict_proba(grille)[:, 1].reshape(u.shape)
      plt.colorbar(plt.contourf(u, v, p))
      plt.scatter(*X.T, c=y)
      plt.xlabel("$x_1$"); plt.ylabel("$x_2$")
    - |
      u, v = np.mgrid[-2:6:0.2, -3:3:0.2]
      p = modele.predict_proba(np.c_[u.ravel(), v.ravel()])[:, 1].reshape(u.shape)
      figure, axes = plt.subplots()
      axes.plot(*X[y == 0].T, "k^", *X[y == 1].T, "ko")
      figure.colorbar(axes.pcolormesh(u, v, p))
      axes.contour(u, v, p, [0.5])
      axes.set(xlabel="x1", ylabel="x2")
    - |
      (g, b), (d, h) = X.min(axis=0) - 1, X.max(axis=0) + 1
      u, v = np.meshgrid(np.linspace(g, d, 40), np.linspace(h, b, 30))
      p = modele.predict_proba(np.c_[u.ravel(), v.ravel()])[:, 1]
      plt.imshow(p.reshape(u.shape), extent=(g, d, b, h))
      plt.colorbar()
      plt.scatter(*X.T, color=["red" if classe else "blue" for classe in y])
      plt.xlabel("x₁"); plt.ylabel("x₂")
    - |
      grille = np.random.uniform(X.min(axis=0), X.max(axis=0), (5000, 2))
      plt.colorbar(plt.scatter(*grille.T, c=modele.predict_proba(grille)[:, 1]))
      plt.scatter(*X.T, c=y, cmap="bwr")
      plt.scatter(*X[modele.predict(X) != y].T, marker="x")
      plt.xlabel("x₁"); plt.ylabel("x₂")
    - |
      u, v = np.meshgrid(*np.linspace(X.min(axis=0), X.max(axis=0), 20).T)
      p = modele.predict_proba(np.c_[u.ravel(), v.ravel()])[:, 1].reshape(u.shape)
      plt.scatter(*X.T, c=y)
      plt.colorbar(plt.contourf(u, v, 100 * p, [10, 30, 50, 70, 90], extend="both", alpha=0.4))
      plt.xlabel("x₁"); plt.ylabel("x₂")
  fautes:
    - ["plt.scatter(*X.T, c=y)", "plt.plot(*X.T)", sont reliés]
    - ["predict_proba(grille)[:, 1]", predict(grille), deux classes]
    - ["contourf(u, v, p)", "pcolormesh(u, v, p > 0.5)", deux classes]
    - ["[:, 1]", "[:, 0]", classe 0]
    - ["predict_proba(grille)[:, 1]", decision_function(grille), le score]
    - ["u, v, p", "u, v, p.T", transposé]
    - ["u.ravel(), v.ravel()", "v.ravel(), u.ravel()", x₂ échangés]
    - ["contourf(u, v, p)", "imshow(p, extent=(u.min(), u.max(), v.min(), v.max()))", à l'envers]
    - ["contourf(u, v, p)", imshow(p), coordonnées de `X`]
    - ["X.min(axis=0), X.max(axis=0)", "[0, 0], [2, 2]", tous les points]
    - [contourf, contour, pas coloré]
    - [plt.colorbar, "", barre de couleurs]
    - ["u, v, p", "u, v, p, zorder=3", recouvre les points]
    - [", c=y", "", Rien ne distingue]
    - [c=y, c=modele.predict(X), Rien ne distingue]
    - ["*X.T", "*X.T[::-1]", axes sont échangés]
    - ['1$"); plt.ylabel("$x_2', '2$"); plt.ylabel("$x_1', noms des axes]
tracer_relief:
  justes:
    - |
      a, b = np.linspace(-3, 3, 20), np.linspace(-4, 4, 20)
      z = np.array([[np.mean((y - p * x - q) ** 2) for p in a] for q in b])
      figure = go.Figure(go.Surface(x=a, y=b, z=z))
      return figure.update_scenes(xaxis_title="a", yaxis_title="b", zaxis_title="MSE")
    - |
      a, b = np.mgrid[-3:3:0.25, -4:4:0.5]
      z = sum((v - a * u - b) ** 2 for u, v in zip(x, y)) / len(x)
      scene = {f"{l}axis": {"title": t} for l, t in zip("xyz", ["pente", "biais", "perte"])}
      go.Figure(go.Figure([{"type": "surface", "x": a, "y": b, "z": z}], {"scene": scene})).show()
    - |
      a, b = (t.ravel() for t in np.meshgrid(np.linspace(-3, 3, 12), np.linspace(-4, 4, 12)))
      figure = px.scatter_3d(x=[1], y=[-1], z=[0], labels={"x": "a", "y": "b", "z": "MSE"})
      return figure.add_mesh3d(x=a, y=b, z=((np.outer(a, x) + b[:, None] - y) ** 2).mean(axis=1))
  fautes:
    - [z=z, z=z.T, transposé]
    - ["x=a, y=b, z=z", "x=a[1:], y=b, z=z.T[1:]", transposé]
    - ["x=a, y=b, z=z", "x=b, y=a, z=z.T", axes sont échangés]
    - ["x=a, y=b, ", "", numéros de lignes]
    - [z=z, z=z.ravel(), une ligne par valeur de b]
    - [np.mean, np.sum, la somme]
    - [z=z, z=z**0.5, la racine]
    - ["- q", "+ q", n'est pas la MSE]
    - ["-3, 3", "0, 3", Faites varier]
    - [', zaxis_title="MSE"', "", vertical n'a pas de nom]
    - ['"a", yaxis_title="b"', '"b", yaxis_title="a"', noms des axes]
    - [Surface, Contour, pas de surface]
    - ["return ", "", il manque un `return`]
tracer_relevement:
  justes:
    - |
      u, v = X.T
      figure = go.Figure(go.Scatter3d(x=u, y=v, z=u**2 + v**2, mode="markers", marker_color=y))
      return figure.update_scenes(xaxis_title="x1", yaxis_title="x2", zaxis_title="r")
    - |
      table = pd.DataFrame({"x₁": X[:, 0], "x₂": X[:, 1], "r": (X**2).sum(axis=1), "classe": y})
      px.scatter_3d(table.astype({"classe": str}), "x₁", "x₂", "r", color="classe").show()
    - |
      figure = go.Figure(layout={"scene": {f"{l}axis_title": f"axe {l}" for l in "xyz"}})
      for P in (X[y == 0].tolist(), X[y == 1].tolist()):
          u, v = zip(*P)
          figure.add_scatter3d(x=u, y=v, z=[p * p + q * q for p, q in P], mode="markers")
      return figure.add_surface(z=[[1, 1], [1, 1]])
  fautes:
    - ["u, v =", "v, u =", axes sont échangés]
    - [u**2 + v**2, "np.hypot(u, v)", r est son carré]
    - [u**2 + v**2, (u + v)**2, carré de la somme]
    - [u**2 + v**2, y, la classe du point]
    - [u**2 + v**2, "(X**2).sum(axis=1, keepdims=True)", trois vecteurs]
    - [', mode="markers"', "", reliés par un trait]
    - [", marker_color=y", "", Rien ne distingue]
    - ['"x1", yaxis_title="x2", zaxis_title="r"', '"x", yaxis_title="y", zaxis_title="z"', gardé les noms]
    - ['update_scenes(xaxis_title="x1", yaxis_title="x2", zaxis_title="r")', 'update_layout(xaxis_title="x1")', update_scenes]
