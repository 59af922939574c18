"""The evidence of evenly spaced lines: where they lie on one piece says where they lie on the next.

A piece's *profile* counts the strokes that each row of pixels crosses, which passes over the rules
of tables. The profiles give the page's *pitch*, and a *template* of one line, learnt by
expectation-maximisation. A piece's *phase* is where in the template it starts. Turned sideways,
the same finds the pitch of Chinese or typewritten letters.
"""

import numpy as np

from tilewright.core.arrays import Float32s, Float64s, Int64s

_LEAST_PITCH = 8
_LEAST_REGULARITY = 0.25
_PHASES = 96
_ROUNDS = 4
_SHARPNESS = 25.0
_IRREGULAR = 0.12  # The chance that a heading or a gap breaks the spacing between two pieces.


def line_evidence(ink: Float32s, stacks: Int64s) -> tuple[Float64s, Float64s]:
    """Log-likelihood ratios for each piece beside another, and for each above another.

    `stacks` are pairs that likely lie one above the other, and show a pitch wider than a piece.
    """
    count, height, _ = ink.shape
    profiles = np.sqrt(np.abs(np.diff(ink)).mean(axis=2, dtype=np.float64))
    pitch = _pitch(profiles) or _pitch(profiles[stacks].reshape(len(stacks), 2 * height))
    if pitch is None:
        return np.zeros((count, count)), np.zeros((count, count))
    phases = _phases(profiles, pitch)
    onward = np.exp(2j * np.pi * np.arange(_PHASES // 2 + 1) * -height / pitch)
    next_phases = np.fft.irfft(np.fft.rfft(phases) * onward).clip(0)
    beside, above = (
        np.log(_IRREGULAR + (1 - _IRREGULAR) * _PHASES * ours @ phases.T)
        for ours in (phases, next_phases)
    )
    return beside, above


def _pitch(profiles: Float64s) -> float | None:
    """The first strong peak in the autocorrelation of the profiles' slopes, to part of a pixel."""
    height = profiles.shape[1]
    slopes = profiles[:, 2:] - profiles[:, :-2]
    power = (np.abs(np.fft.rfft(slopes, 2 * height)) ** 2).sum(axis=0)
    lags = np.arange(int(0.8 * height))
    if len(lags) < _LEAST_PITCH + 3 or not power.any():
        return None
    likeness = np.fft.irfft(power)[lags] / (height - 2 - lags)
    likeness /= likeness[0]
    peaks = 1 + np.flatnonzero(likeness[1:-1] > np.maximum(likeness[:-2], likeness[2:]))
    peaks = peaks[(peaks >= _LEAST_PITCH) & (likeness[peaks] > _LEAST_REGULARITY)]
    if not len(peaks):
        return None
    peak = peaks[likeness[peaks] > 0.75 * likeness[peaks].max()][0]
    before, at, after = likeness[peak - 1 : peak + 2]
    return float(peak + (after - before) / (2 * (2 * at - before - after)))


def _phases(profiles: Float64s, pitch: float) -> Float64s:
    """For each piece, the chance of each of `_PHASES` phases."""
    harmonics = np.arange(min(_PHASES // 2, int(pitch / 3)))
    waves = np.exp(-2j * np.pi * np.outer(np.arange(profiles.shape[1] - 1), harmonics) / pitch)
    spectra = np.diff(profiles) @ waves / np.sqrt(1 + harmonics) * (harmonics > 0)
    sizes = np.linalg.norm(spectra, axis=1, keepdims=True)
    spectra /= np.maximum(sizes, np.median(sizes[sizes > 0]) / 2)
    shifts = np.exp(-2j * np.pi * np.outer(np.arange(_PHASES), harmonics) / _PHASES)
    template = spectra[np.abs(spectra[:, 1]).argmax()]
    for _ in range(_ROUNDS):
        fits = _SHARPNESS * (spectra @ (template * shifts.conj()).conj().T).real
        chances: Float64s = np.exp(fits - fits.max(axis=1, keepdims=True))
        chances /= chances.sum(axis=1, keepdims=True)
        template = (spectra * (chances @ shifts)).sum(axis=0)
        template /= np.linalg.norm(template)
    return chances
