"""Le tuteur dans la page du site, sous Pyodide."""
