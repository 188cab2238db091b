"""The files of Panzer Grenadier: charts, unit lists, scenarios and rules cases."""
