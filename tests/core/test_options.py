import inspect
import re
import typing

import pytest

from tilewright import InputError, jigsaw, jobs, klotski, screenshots, sliding

FUNCTIONS = {
    f"{package.__name__.partition('.')[2]}.{name}": getattr(package, name)
    for package in (jigsaw, klotski, sliding, screenshots, jobs)
    for name in package.__all__
    if inspect.isfunction(getattr(package, name))
}
WITH_PARAMETERS = [name for name, f in FUNCTIONS.items() if inspect.signature(f).parameters]


@pytest.mark.parametrize("name", FUNCTIONS)
def test_every_parameter_has_a_type_and_is_explained(name):
    function = FUNCTIONS[name]
    parameters = list(inspect.signature(function).parameters)
    assert list(typing.get_type_hints(function)) == [*parameters, "return"]
    listed = function.__doc__.partition("\nParameters\n----------\n")[2]
    assert re.findall(r"^(\w+).*\n    \S", listed, re.MULTILINE) == parameters


@pytest.mark.parametrize("name", WITH_PARAMETERS)
def test_a_wrong_keyword_names_the_function_and_the_nearest(name):
    right = list(inspect.signature(FUNCTIONS[name]).parameters)[-1]
    words = f"{name}() has no keyword '{right}x'; the nearest is '{right}'"
    with pytest.raises(TypeError, match=re.escape(words)) as raised:
        FUNCTIONS[name](**{f"{right}x": 1})
    assert isinstance(raised.value, InputError)


def test_choices_are_literals_and_are_listed_with_their_defaults():
    assert typing.get_type_hints(sliding.solve)["metric"] == typing.Literal["single", "multi"]
    assert "method : {'exact', 'genetic', 'auto'}, default 'exact'\n" in klotski.solve.__doc__
    assert "selection : {'tournament', 'roulette'}, default: tournament\n" in klotski.solve.__doc__
    for function in FUNCTIONS.values():
        for name, kind in typing.get_type_hints(function).items():
            assert name in ("name", "encoding", "scheduler") or kind not in (str, str | None), name
