"""Turns a dice reader's lines into commands, and answers them."""
