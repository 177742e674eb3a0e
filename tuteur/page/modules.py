"""Ce que la page laisse de la bibliothèque standard, pour alléger son téléchargement."""

# Le réseau, les processus, les interfaces et les outils de développement. Pyodide, NumPy et le
# tuteur n'en importent aucun.
ABSENTS = frozenset(
    {
        *("email", "ftplib", "http", "imaplib", "ipaddress", "mailbox", "mimetypes", "netrc"),
        *("poplib", "smtplib", "socketserver", "webbrowser", "wsgiref", "xml", "xmlrpc"),
        *("multiprocessing", "pty", "curses", "tkinter", "turtle", "sqlite3", "dbm", "shelve"),
        *("argparse", "optparse", "cmd", "configparser", "plistlib", "tarfile", "wave", "zipapp"),
        *("bdb", "pdb", "profile", "cProfile", "pstats", "trace", "doctest", "unittest"),
        *("compileall", "modulefinder", "pickletools", "pyclbr", "tabnanny"),
        *("_pydatetime", "_pyio", "_pyrepl"),
    }
)
