#include "aes.h"

#include "lb_aes_modes.h"

LB_DEFINE_SECRET_AES(128, )
LB_DEFINE_SECRET_AES(192, )
LB_DEFINE_SECRET_AES(256, )
