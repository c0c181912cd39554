"""The course. Each lesson is one folder, which `pcatutor.catalog` finds by its name."""
