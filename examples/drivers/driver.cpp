// Runs a LeetCode 1263 solution on one grid a line. Put it beside solution.cpp: g++ -O2 driver.cpp
#include <algorithm>
#include <array>
#include <bitset>
#include <climits>
#include <cmath>
#include <cstring>
#include <functional>
#include <iostream>
#include <map>
#include <memory>
#include <queue>
#include <set>
#include <stack>
#include <string>
#include <tuple>
#include <unordered_map>
#include <unordered_set>
#include <vector>
using namespace std;

#include "solution.cpp"

int main() {
    for (string line; getline(cin, line);) {
        vector<vector<char>> grid;
        for (char symbol : line.substr(1)) {
            if (symbol == '[') grid.emplace_back();
            if (strchr("#.SBT", symbol)) grid.back().push_back(symbol);
        }
        cout << make_unique<Solution>()->minPushBox(grid) << endl;
    }
}
