from governance.forecast.results import Forecast
from governance.queries.records import Records


def forecast_of(records: Records) -> Forecast:
    return Forecast(as_of=records.today, trials=0, seed=0)
