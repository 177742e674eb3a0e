"""Les figures du cours : un module par chapitre, sur les outils de `style` et de `relief`."""
