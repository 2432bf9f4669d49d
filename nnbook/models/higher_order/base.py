"""What the two trainable polynomial networks share."""

from typing import Any, ClassVar

from nnbook.core.parameters import COUNT, Allowed
from nnbook.models.backpropagation import MLPClassifier


class OneLayerClassifier(MLPClassifier):
    """Chapter 4's classifier, with one trained layer and an `order` in place of `hidden`."""

    _allowed: ClassVar[dict[str, Allowed]] = MLPClassifier._allowed | {"order": COUNT}

    def __init__(
        self,
        order: int = 2,
        *,
        label_smoothing: float = 0.0,
        learning_rate: float | None = None,
        batch_size: int | None = None,
        max_epochs: int | None = None,
        weight_decay: float = 0.0,
        rescale: bool = True,
        random_state: Any = None,
    ) -> None:
        super().__init__(
            label_smoothing=label_smoothing,
            learning_rate=learning_rate,
            batch_size=batch_size,
            max_epochs=max_epochs,
            weight_decay=weight_decay,
            rescale=rescale,
            random_state=random_state,
        )
        self.order = order
