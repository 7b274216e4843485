#ifndef CRYPTO_DECLASSIFY_H
#define CRYPTO_DECLASSIFY_H

#define crypto_declassify(pointer, length)

#endif
