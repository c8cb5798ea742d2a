"""What the readout says. Python and the twin both pick from here, so they say the same."""

from logitbook.widgets.family import Sentence

SHARED = {
    "converged": Sentence(
        "good", "Converged in {steps}.", "The run ends at the one minimum, where the gradient is 0."
    ),
    "diverged": Sentence(
        "bad",
        "Full Newton steps diverge.",
        "A minimum exists, but the steps overshoot it and do not settle. "
        "A line search would shorten them.",
    ),
    "stalled": Sentence(
        "bad",
        "Stopped short after {steps}.",
        "A minimum exists, but Newton did not reach it from this start.",
    ),
    "undecided": Sentence(
        "bad",
        "Too close to call.",
        "The arithmetic has too few digits to tell whether these points have a minimum.",
    ),
    "empty": Sentence("plain", "There are no points.", "Add some of each class, or press Reset."),
    "veiled": Sentence(
        "plain",
        "What will Newton do?",
        "Press Play, or take one step at a time. The verdict comes with the last step.",
    ),
    "under_way": Sentence(
        "plain",
        "This is not the end of the run.",
        "The verdict comes with the last step.",
    ),
    "waiting": Sentence(
        "plain",
        "Waiting for Python.",
        "The kernel is busy or has stopped. If it has stopped, run this cell again.",
    ),
}

LOGISTIC = {
    "one_class": Sentence(
        "bad",
        "Only one class, so no minimum.",
        "Pushing the intercept further always lowers the loss. Add a point of the other class.",
    ),
    "complete_separation": Sentence(
        "bad",
        "The classes are separable, so there is no minimum.",
        "Scaling up the weights of a separating line always lowers the loss, towards 0. "
        "Move a point in among the other class to bring the minimum back.",
    ),
    "quasi_separation": Sentence(
        "bad",
        "The classes are quasi-separable, so there is no minimum.",
        "A line separates them except for points exactly on it. "
        "The loss levels off above 0 while the weights grow without end.",
    ),
    "trough": Sentence(
        "plain",
        "The points are collinear, so the minimum is not unique.",
        "The Hessian is singular: a whole trough of weights fits equally well, and Newton "
        "stopped at one of them. Move a point off the line.",
    ),
}
