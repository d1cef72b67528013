from dataclasses import replace

from PySide6.QtGui import QTextDocument

from copyfuse.session.diagram import ArcState
from copyfuse.weights import Weights
from copyfuse_gui.sentence.feature_names import feature_name
from copyfuse_gui.sentence.score_table import score_table
from drafting import FERRY
from driving import until


def plain(html):
    document = QTextDocument()
    document.setHtml(html)
    return " ".join(document.toPlainText().split())


def test_features_are_named_plainly_with_what_each_adds(qapp):
    terms = [
        ("join:&lt;", 1, 2.0),
        ("join:relative|guest is be", 1, -0.5),
        ("merge:coreference", 0.1, 2.0),
        ("one", 1, 0.04),
        ("other", 1, -0.01),
    ]
    assert plain(score_table(1.73, terms, 3)) == (
        "Score +1.73 Join: &lt; +2.00 Added part uses “be” −0.50 "
        "Doubt about who or what is meant (0.1 × 2.00) +0.20 2 smaller features +0.03"
    )


def test_the_critic_and_the_drafter_are_reported_in_plain_words(app):
    app.fuse(FERRY)
    inspector, plans = app.window.inspector, app.window.solver.graph.plans
    names = {name for plan in plans for name in plan.features}
    ours = [name for name in names if name.startswith(("critic:", "draft:", "plan:"))]
    assert [name for name in ours if ":" in feature_name(name)] == []
    app.window.steering.select(app.join(ArcState.CANDIDATE))
    until(inspector.title.text)
    assert not inspector.isVisible() and not inspector.details.text()
    inspector.switch.click()
    assert " Risk: false " in plain(inspector.details.text())


def test_the_parsers_labels_are_kept_for_the_details(app):
    app.fuse(FERRY)
    inspector = app.window.inspector
    app.window.steering.select(app.word("cars"))
    until(lambda: plain(inspector.details.text()) == "Role: object")
    inspector.switch.click()
    assert plain(inspector.details.text()) == "Role: object Label: dobj Kind: word (NNS)"


def test_the_smaller_features_unfold(app, monkeypatch):
    app.fuse(FERRY)
    inspector, loader = app.window.inspector, app.window.loader
    app.window.commands.inspector.trigger()
    inspector.switch.click()
    link = next(link for link in app.window.solver.diagram.links if link.plan)
    weights = {f"feature {n}": float(n) for n in range(1, 10)}
    monkeypatch.setattr(loader, "engine", replace(loader.engine, weights=Weights(weights)))
    plan = replace(link.plan, features=dict.fromkeys(weights, 1.0))
    inspector.show_part(replace(link, plan=plan), is_selected=True)
    until(inspector.details.text)
    assert "Feature 6 +6.00 5 smaller features +15.00" in plain(inspector.details.text())
    inspector.more.click()
    assert plain(inspector.details.text()).endswith("Feature 2 +2.00 Feature 1 +1.00")
    inspector.show_part(None, is_selected=False)
    until(lambda: not inspector.more.isVisible())
