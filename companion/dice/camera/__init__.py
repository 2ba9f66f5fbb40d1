"""Seeing dice in pictures. It knows no game, and most of it needs the extra `camera`.

reader.py    `Reader.read(picture, count)` gives a `Reading` (reading.py) of pips or taught dice
examples.py  the crops that taught dice are known by, in the data folder
watcher.py   turns a stream of frames into throws
files.py     opens pictures and videos
quality.py   judges light and focus
drawn/       a tray that draws throws, for a box with no camera

A picture is a NumPy array of height x width x 3 bytes, in OpenCV's order: blue, green, red.
"""
