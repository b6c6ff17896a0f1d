// libtiled_load FILE COUNT: prints the CPU milliseconds that one load takes, as `speed --run` does.
// For a folder, one load is that of all its .tmx files.
#include <QDir>
#include <QFile>
#include <QFileInfo>
#include <QGuiApplication>
#include <QJsonDocument>
#include <cstdio>
#include <cstdlib>
#include <ctime>

#include <libtiled/map.h>
#include <libtiled/mapreader.h>
#include <libtiled/varianttomapconverter.h>

// JSON is read as Tiled's own plugin reads it.
static bool load(const QString &path)
{
    if (!path.endsWith(".json"))
        return Tiled::MapReader().readMap(path) != nullptr;
    QFile file(path);
    return file.open(QIODevice::ReadOnly) &&
           Tiled::VariantToMapConverter().toMap(QJsonDocument::fromJson(file.readAll()).toVariant(),
                                                QFileInfo(path).dir()) != nullptr;
}

int main(int count, char **arguments)
{
    QGuiApplication application(count, arguments);
    int loads = count == 3 ? atoi(arguments[2]) : 0;
    QStringList paths;
    if (loads > 0 && !QFileInfo(arguments[1]).isDir()) {
        paths.append(arguments[1]);
    } else if (loads > 0) {
        for (const QFileInfo &file : QDir(arguments[1]).entryInfoList({"*.tmx"}))
            paths.append(file.filePath());
    }
    clock_t start = clock();
    for (int i = 0; i < loads; i++) {
        for (const QString &path : paths) {
            if (!load(path))
                return 1;
        }
    }
    printf("%f\n", 1000.0 * double(clock() - start) / CLOCKS_PER_SEC / loads);
    return loads > 0 ? 0 : 2;
}
