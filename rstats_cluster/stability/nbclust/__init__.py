"""`NbClust` (Charrad, Ghazzali, Boiteau and Niknafs, 2014), whose own definitions we follow."""
