"""mypy reads this, to check the stubs: each ignored error must really be one."""

# mypy: warn-unused-ignores
import lehr

model = lehr.Regressor(hidden=[16, 16], activation="x*exp(x)", time=2, cyclic={"angle": 360}).fit([[1.0]], [1.0])
low, high = model.predict_interval([[1.0]], 0.9)
lehr.Regressor(hiden=[4])  # type: ignore[call-arg]
lehr.Classifier(balance_classes=[1])  # type: ignore[arg-type]
