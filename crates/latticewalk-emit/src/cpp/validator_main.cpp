int main() {
    problem::input.bytes.assign(std::istreambuf_iterator<char>(std::cin), {});
    try {
        while (problem::read_case()) problem::check_case();
        problem::need(problem::input.ended(), "the input goes on after its end");
        problem::check_file();
    } catch (const problem::Fault& fault) {
        std::cerr << fault.message << "\n";
        return 43;
    }
    return 42;
}
