"""The course in Jupyter: the learner's copy, the launch, and the extension that brings a lesson to life."""
