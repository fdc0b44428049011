// Runs an RLE file in lifelib's tile engine and prints the population: lifelib-tiles FILE GENERATIONS

#include <fstream>
#include <iostream>
#include <string>

#include "upattern.h"

int main(int, char **arguments) {
    std::ifstream file(arguments[1]);
    std::string line, runs;
    while (std::getline(file, line)) {
        if (line[0] != '#' && line[0] != 'x') runs += line;
    }
    apg::upattern<TILE> universe;
    universe.insertPattern(runs);
    universe.advance(0, 0, std::stoull(arguments[2]));
    std::cout << universe.totalPopulation() << std::endl;
}
