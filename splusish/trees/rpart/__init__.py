"""`rpart`: its grower, its complexity table and its reports."""
