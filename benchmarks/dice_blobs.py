"""The baseline: count round blobs, and group them into as many dice as there should be."""

import math

import cv2

from companion.dice.camera.arrays import Picture, shrunk


def count_blobs(picture: Picture, dice: int) -> list[str]:
    """The faces, or nothing if the blobs do not make that many dice."""
    grey = cv2.cvtColor(shrunk(picture, 1280), cv2.COLOR_BGR2GRAY)
    settings = cv2.SimpleBlobDetector.Params()
    settings.filterByColor = False
    settings.minArea, settings.maxArea = 12, (max(grey.shape) / 35) ** 2
    settings.filterByCircularity, settings.minCircularity = True, 0.7
    settings.minInertiaRatio, settings.minConvexity = 0.4, 0.85
    settings.minDistBetweenBlobs = 4
    groups: list[list[cv2.KeyPoint]] = []
    for blob in cv2.SimpleBlobDetector.create(settings).detect(grey):
        near = [g for g in groups if any(math.dist(blob.pt, b.pt) < 4 * blob.size for b in g)]
        groups = [group for group in groups if group not in near]
        groups.append([blob, *(other for group in near for other in group)])
    faces = [str(len(group)) for group in groups if len(group) <= 6]
    return faces if len(faces) == dice else []
