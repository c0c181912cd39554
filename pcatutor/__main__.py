from pcatutor.cli import app

app(prog_name="pcatutor")
