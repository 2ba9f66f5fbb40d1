"""The doctor, the gallery of screens and the simulation."""
