/* A Graphviz plugin that offers nothing, to stand in for the GD plugin that pygraphviz links to.
 * GD brings in libtiff and so JBIG-KIT, which is under the GPL alone. Cairo draws our pictures. */

static struct { int api; void *types; } none[] = {{0, 0}};

struct { const char *package; void *apis; } gvplugin_gd_LTX_library = {"gd", none};
