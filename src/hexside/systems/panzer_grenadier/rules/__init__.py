"""The series rules of Panzer Grenadier, a module a chapter. Numbers in comments are those of the manual."""
