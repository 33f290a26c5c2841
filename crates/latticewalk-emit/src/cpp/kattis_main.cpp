static std::string whole(std::istream& stream) {
    return std::string(std::istreambuf_iterator<char>(stream), {});
}

int main(int argc, char* argv[]) {
    if (argc < 4) return 1;
    std::ifstream input(argv[1]), answer(argv[2]);
    problem::Ruling ruling = problem::judge(whole(input), whole(std::cin), whole(answer));
    std::ofstream(std::string(argv[3]) + "/judgemessage.txt") << ruling.second << "\n";
    const int codes[] = {42, 43, 43, 1};
    return codes[ruling.first];
}
