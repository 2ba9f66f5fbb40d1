"""`companion doctor`: tests each part of the box, and says how to fix what fails."""
