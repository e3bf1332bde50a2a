"""The sample projects behind `holdover demo`."""
