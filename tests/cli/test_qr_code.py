import cv2
import numpy as np

from tilewright.cli.play import qr_code


def test_a_scanner_reads_the_link():
    link = "http://192.0.2.7:8415/?token=" + "x7" * 16
    lines = qr_code(link).split("\n")
    light = [[mark in half for mark in line] for line in lines for half in ("█▀", "█▄")]
    picture = np.pad(np.kron(np.uint8(light), np.full((8, 8), 255, np.uint8)), 16)
    assert cv2.QRCodeDetector().detectAndDecode(picture)[0] == link
