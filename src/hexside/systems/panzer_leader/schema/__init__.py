"""The files of Panzer Leader and PanzerBlitz."""
