"""Print the seconds that statsforecast's AutoETS takes for the series in a JSON list on standard input."""

import json
import sys

import numpy as np
from statsforecast.models import AutoETS

from benchmarks.timing import seconds

series = np.array(json.load(sys.stdin))
print(seconds(lambda: [AutoETS(season_length=int(sys.argv[1])).fit(each) for each in series]))
