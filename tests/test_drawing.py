from functools import partial

from matplotlib.figure import Figure

from tickertone.report.drawing import as_links


def test_only_a_figure_whose_data_or_code_changed_is_drawn_again(tmp_path):
    drawn = []

    def line(values):
        drawn.append(values)
        (figure := Figure()).add_subplot().plot(values)
        return figure

    def links(second, code="first"):
        figures = {"a": partial(line, [1, 2]), "b": partial(line, second)}
        return as_links(figures, "", tmp_path / "drawn.json", code)

    before, after = links([3, 4]), links([3, 5])
    assert drawn == [[1, 2], [3, 4], [3, 5]]
    assert before["a"] == after["a"] and before["b"] != after["b"]
    links([3, 5], code="second")
    (tmp_path / "drawn.json").write_text("{cut")
    links([3, 5], code="second")
    assert len(drawn) == 7
