-- One row.
CREATE TABLE census (rule TEXT NOT NULL, symmetry TEXT NOT NULL, seed TEXT NOT NULL) STRICT;

-- The soups that have been counted: from start up to, but not including, stop.
CREATE TABLE ranges (start INTEGER PRIMARY KEY, stop INTEGER NOT NULL) STRICT;

-- How many of them end in each way.
CREATE TABLE outcomes (outcome TEXT PRIMARY KEY, soups INTEGER NOT NULL) STRICT, WITHOUT ROWID;

CREATE TABLE objects (apgcode TEXT PRIMARY KEY, count INTEGER NOT NULL) STRICT, WITHOUT ROWID;

-- The first ten soups with each object.
CREATE TABLE samples (apgcode TEXT, soup INTEGER, PRIMARY KEY (apgcode, soup)) STRICT, WITHOUT ROWID;

CREATE TABLE longest_lived (soup INTEGER PRIMARY KEY, lifespan INTEGER NOT NULL) STRICT;
