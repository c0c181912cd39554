"""Steps, frozen draws and pieces of figures that several lessons use."""
