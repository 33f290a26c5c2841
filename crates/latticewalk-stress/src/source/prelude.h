/* Comes before a checked source. It includes nothing, so that it takes no name from the user. */
#pragma GCC system_header
#ifdef __cplusplus
extern "C" {
#endif
void *latticewalk_fill(int site, const volatile void *memory, __SIZE_TYPE__ size);
long long latticewalk_value(int site);
void *latticewalk_malloc(int site, __SIZE_TYPE__ size);
#ifdef __cplusplus
}
struct latticewalk_site {
    int number;
    explicit latticewalk_site(int site) : number(site) {}
};
inline void *operator new[](__SIZE_TYPE__ size, latticewalk_site site) {
    return latticewalk_fill(site.number, operator new[](size), size);
}
#define latticewalk_is_plain(type) __is_trivial(type)
#else
#define latticewalk_is_plain(type) 1
#endif
